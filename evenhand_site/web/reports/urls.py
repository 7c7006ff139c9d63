from django.urls import URLPattern

app_name = "reports"

# Included under /o/<slug>/.
urlpatterns: list[URLPattern] = []

# Included at the root, in the namespace "public". Mark each view `login_not_required`.
public_urlpatterns: list[URLPattern] = []
