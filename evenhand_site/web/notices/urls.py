from django.urls import path

from evenhand_site.web.notices import views

app_name = "notices"

urlpatterns = [
    path("notices/", views.notice_list, name="list"),
    path("notices/<uuid:receipt_id>/", views.follow, name="follow"),
    path("notices/webhooks/", views.webhooks, name="webhooks"),
    path("notices/webhooks/<uuid:webhook_id>/test/", views.test, name="test"),
    path("notices/webhooks/<uuid:webhook_id>/remove/", views.remove, name="remove"),
]
