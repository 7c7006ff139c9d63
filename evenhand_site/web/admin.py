"""For operators: accounts and the list of organizations. No evidence is reachable from here."""

from typing import Any

from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.http import HttpRequest

from compliance.accounts.log import record
from compliance.accounts.models import Organization, User
from evenhand_site.web.pages import signed_in_user


class NoAddingOrDeleting(admin.ModelAdmin):
    def has_add_permission(self, *args: Any) -> bool:
        return False

    def has_delete_permission(self, *args: Any, **kwargs: Any) -> bool:
        return False


class UserAdmin(NoAddingOrDeleting):
    """Neither address nor password can be set here, so nobody can be impersonated from here."""

    fields = list_display = (
        "email",
        "full_name",
        "is_active",
        "is_operator",
        "opens_organizations",
        "last_login",
    )
    readonly_fields = ("email", "last_login")
    list_filter = ("is_active", "is_operator")
    search_fields = ("email", "full_name")
    ordering = ("email",)


class OrganizationAdmin(NoAddingOrDeleting):
    fields = list_display = ("name", "slug", "created_at")
    readonly_fields = ("slug", "created_at")
    search_fields = ("name",)
    ordering = ("name",)

    def save_model(self, request: HttpRequest, obj: Organization, form: Any, change: bool) -> None:
        if form.has_changed():
            obj.save(update_fields=["name"])  # a full save could put back an older log head
            summary = f"renamed the organization from {form.initial['name']} to {obj.name}"
            record(signed_in_user(request), "organization.renamed", obj, summary)


site = admin.AdminSite()
site.site_header = site.site_title = "Evenhand accounts"
site.index_title = "Operator’s tools"
# The admin's own sign-in form would bypass allauth's limits.
site.login = secure_admin_login(site.login)  # type: ignore[method-assign]
site.register(User, UserAdmin)
site.register(Organization, OrganizationAdmin)
