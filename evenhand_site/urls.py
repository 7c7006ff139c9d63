from allauth.account import views as account
from django.urls import URLPattern, URLResolver, include, path

from evenhand_site.web import admin
from evenhand_site.web.areas import AREAS
from evenhand_site.web.reports.urls import public_urlpatterns
from evenhand_site.web.views import (
    activity,
    home,
    join,
    organizations,
    passwords,
    people,
    status,
    systems,
)

# Only the allauth pages that work with no mail server and no open sign-up.
accounts = [
    path("login/", account.login, name="account_login"),
    path("logout/", account.logout, name="account_logout"),
    path("password/", account.password_change, name="account_change_password"),
    path("inactive/", account.account_inactive, name="account_inactive"),
    path("reset/<uidb64>/<token>/", passwords.Reset.as_view(), name="reset_password"),
]

inside_organization: list[URLPattern | URLResolver] = [
    path("", home.home, name="home"),
    path("systems/", include(systems)),
    path("people/", include(people)),
    path("activity/", include(activity)),
    path("jobs/<uuid:job_id>/", status.job, name="job"),
    *(path("", include(f"evenhand_site.web.{area}.urls")) for area in AREAS),
]

urlpatterns = [
    path("", organizations.start, name="start"),
    path("healthz", status.health, name="health"),
    path("setup/<token>/", organizations.setup, name="setup"),
    path("join/<token>/", join.join, name="join"),
    path("organizations/", organizations.choose, name="organizations"),
    path("organizations/new/", organizations.open_new, name="open_organization"),
    path("accounts/", include(accounts)),
    path("admin/", admin.site.urls),
    path("o/<slug:slug>/", include(inside_organization)),
    path("", include((public_urlpatterns, "public"))),
]
