"""Forms that ask for a password."""

from typing import Any

from allauth.account import forms as allauth_forms
from allauth.account.adapter import get_adapter
from django import forms
from django.contrib.auth.password_validation import validate_password

from compliance.accounts.models import User

PASSWORD_ADVICE = "At least 12 characters. A few unrelated words work well."


class FreshSignInForm(forms.Form):
    """The base of a form that signs: valid only with the user's password, typed just now.

    Wrong guesses count toward the same limit as on the sign-in page.
    """

    password = forms.CharField(
        label="Your password",
        help_text="Signing asks for your password every time.",
        strip=False,
        widget=forms.PasswordInput(attrs={"autocomplete": "current-password"}),
    )

    def __init__(self, *args: Any, user: User, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user
        self.fields["password"] = self.fields.pop("password")  # last, beside the button

    def clean_password(self) -> None:
        if not get_adapter().reauthenticate(self.user, self.cleaned_data["password"]):
            raise forms.ValidationError("That is not your password.")


class LoginForm(allauth_forms.LoginForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _plain(self)
        self.fields["login"].widget.attrs["autofocus"] = True


class ChangePasswordForm(allauth_forms.ChangePasswordForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _plain(self)
        self.fields["password1"].help_text = PASSWORD_ADVICE


class NewAccountForm(forms.Form):
    full_name = forms.CharField(
        label="Your full name",
        max_length=120,
        help_text="As it should appear on anything that you sign.",
        widget=forms.TextInput(attrs={"autocomplete": "name"}),
    )
    password = forms.CharField(
        label="Choose a password",
        help_text=PASSWORD_ADVICE,
        strip=False,
        validators=[validate_password],
        widget=forms.PasswordInput(attrs={"autocomplete": "new-password"}),
    )
    again = forms.CharField(
        label="Type it again",
        strip=False,
        widget=forms.PasswordInput(attrs={"autocomplete": "new-password"}),
    )

    def clean_again(self) -> None:
        if self.cleaned_data["again"] != self.data.get("password"):
            raise forms.ValidationError("The two passwords differ.")


def _plain(form: forms.Form) -> None:
    """allauth repeats labels as placeholders, and offers a reset by email that we do not have."""
    for field in form.fields.values():
        field.widget.attrs.pop("placeholder", None)
        field.label, field.help_text = str(field.label).capitalize(), ""
