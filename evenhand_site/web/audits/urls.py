from django.urls import URLPattern

app_name = "audits"

# Included under /o/<slug>/.
urlpatterns: list[URLPattern] = []
