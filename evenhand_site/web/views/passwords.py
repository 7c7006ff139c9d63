"""The page behind the link that `evenhand reset-password` prints."""

from django.contrib.auth.views import PasswordResetConfirmView
from django.contrib.messages.views import SuccessMessageMixin
from django.urls import reverse_lazy


class Reset(SuccessMessageMixin, PasswordResetConfirmView):
    template_name = "account/password_reset.html"
    success_url = reverse_lazy("account_login")
    success_message = "Your password is set. Sign in with it."
