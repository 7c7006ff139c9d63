"""Everything adjustable comes from EVENHAND_* variables; docs/operations.md lists them."""

import re
from importlib.resources import files
from importlib.util import find_spec
from ipaddress import ip_network
from urllib.parse import urlsplit

import environ

from evenhand_site import installation

env = environ.Env()

DATA_DIR = installation.data_dir_from_environment()
KEYS_DIR = DATA_DIR / "keys"
SECRET_KEY = env.str("EVENHAND_SECRET_KEY", "") or installation.secret_key(DATA_DIR)
DEBUG = False

# The address that people type, when it is not this machine's own.
PUBLIC_URL = env.str("EVENHAND_PUBLIC_URL", "").rstrip("/")
ALLOWED_HOSTS = ["127.0.0.1", "localhost", "[::1]"]
if PUBLIC_URL:
    if not re.fullmatch(r"https?://[^/\s]+", PUBLIC_URL):
        raise ValueError("EVENHAND_PUBLIC_URL must look like https://evenhand.example.com.")
    ALLOWED_HOSTS.append(urlsplit(PUBLIC_URL).hostname or "")
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
BEHIND_TLS_PROXY = PUBLIC_URL.startswith("https://")
TRUSTED_PROXY = env.str("EVENHAND_TRUSTED_PROXY", "127.0.0.1")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = BEHIND_TLS_PROXY
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if BEHIND_TLS_PROXY else 0
SESSION_COOKIE_NAME = "evenhand_session"
SESSION_COOKIE_AGE = 12 * 3600
CSRF_COOKIE_NAME = "evenhand_csrf"
CSRF_COOKIE_HTTPONLY = True

INSTALLED_APPS = [
    "evenhand_site.web",
    "reports",
    "reports.dossiers",
    "audits",
    "audits.cases",
    "audits.guardrails",
    "audits.monitoring",
    "compliance",
    "compliance.notices",
    "compliance.register",
    "compliance.accounts",
    "allauth",
    "allauth.account",
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "evenhand_site.web.headers.private_pages",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
]
ROOT_URLCONF = "evenhand_site.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "evenhand_site.web.navigation.shell",
            ],
            "builtins": [
                "django.contrib.humanize.templatetags.humanize",
                "django.templatetags.static",
            ],
        },
    }
]
FORM_RENDERER = "evenhand_site.web.forms.Renderer"

if DATABASE_URL := env.str("EVENHAND_DATABASE_URL", ""):
    if not DATABASE_URL.startswith(("postgres://", "postgresql://")):
        raise ValueError("EVENHAND_DATABASE_URL must look like postgres://user@host/database.")
    if not find_spec("psycopg"):
        raise ValueError("PostgreSQL needs its driver: install Evenhand with the [postgres] extra.")
    DATABASES = {"default": env.db_url_config(DATABASE_URL)}
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": DATA_DIR / "evenhand.sqlite3",
            "OPTIONS": {
                # Without IMMEDIATE, a transaction that reads and then writes fails under load.
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            },
        }
    }
DATABASES["default"] |= {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
# Sign-in limits are counted here, so that every process sees the same counts. A full cache
# would forget them, hence the room.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "evenhand_cache",
        "OPTIONS": {"MAX_ENTRIES": 100_000},
    }
}

BROKER_URL = env.str("EVENHAND_BROKER_URL", "")
if BROKER_URL and not BROKER_URL.startswith(("redis://", "rediss://")):
    raise ValueError("EVENHAND_BROKER_URL must look like redis://host:6379/0.")
BROKER_PREFIX = env.str("EVENHAND_BROKER_PREFIX", "evenhand")
CELERY_APP = "evenhand_site.celery.app"
JOB_LEASE = env.float("EVENHAND_JOB_LEASE_SECONDS", 30)

EMAIL_URL = env.str("EVENHAND_EMAIL_URL", "")
if SENDS_EMAIL := bool(EMAIL_URL):
    if not EMAIL_URL.startswith(("smtp://", "smtp+tls://", "smtp+ssl://")):
        raise ValueError("EVENHAND_EMAIL_URL must look like smtp+tls://user:password@host:587.")
    vars().update(env.email_url_config(EMAIL_URL))
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.str(
    "EVENHAND_EMAIL_FROM", f"evenhand@{ALLOWED_HOSTS[-1] if PUBLIC_URL else 'localhost'}"
)
# Networks that are not public, but that webhooks may reach all the same.
WEBHOOK_NETWORKS = [
    ip_network(one.strip()) for one in env.list("EVENHAND_WEBHOOK_NETWORKS", default=[])
]

STORAGES: dict[str, dict[str, object]] = {
    "default": {"BACKEND": "compliance.storage.DurableStorage"},
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}
if WATCHED_FOLDER := env.str("EVENHAND_WATCHED_FOLDER", ""):
    STORAGES["watched"] = {
        "BACKEND": "django.core.files.storage.FileSystemStorage",
        "OPTIONS": {"location": WATCHED_FOLDER},
    }
MEDIA_ROOT = DATA_DIR / "files"
FILE_UPLOAD_HANDLERS = ["compliance.storage.HashingUploadHandler"]
FILE_UPLOAD_TEMP_DIR = DATA_DIR / "tmp"
FILE_UPLOAD_PERMISSIONS = 0o600
FILE_UPLOAD_DIRECTORY_PERMISSIONS = 0o700
MAX_UPLOAD_BYTES = 20 * 1024**3
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000  # a mapping form has a field for each label

# Served straight from the installed packages, so there is no collectstatic step.
STATIC_URL = "/static/"
STATICFILES_DIRS = [("engine", str(files("evenhand.presentation") / "assets"))]
WHITENOISE_USE_FINDERS = True

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {
        "NAME": "django.contrib.auth.password_validation.MinimumLengthValidator",
        "OPTIONS": {"min_length": 12},
    },
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.NumericPasswordValidator"},
]
PASSWORD_RESET_TIMEOUT = 24 * 3600
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "start"
ACCOUNT_ADAPTER = "evenhand_site.web.account_adapter.Adapter"
ACCOUNT_FORMS = {
    "login": "evenhand_site.web.sign_in.LoginForm",
    "change_password": "evenhand_site.web.sign_in.ChangePasswordForm",
}
ACCOUNT_LOGIN_METHODS = {"email"}
ACCOUNT_SIGNUP_FIELDS = ["email*", "password1*"]
ACCOUNT_USER_MODEL_USERNAME_FIELD = None
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_LOGOUT_REDIRECT_URL = LOGIN_URL
ACCOUNT_RATE_LIMITS = {"login": "120/m/ip", "login_failed": "30/m/ip,5/5m/key"}

LANGUAGE_CODE = "en-us"
USE_I18N = False
TIME_ZONE = env.str("EVENHAND_TIME_ZONE", "UTC")
FORMAT_MODULE_PATH = "evenhand_site.web.formats"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "safe": {
            "class": "evenhand_site.safe_logging.WithoutErrorMessages",
            "format": "%(asctime)s %(levelname)s %(name)s %(message)s",
        }
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "safe"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"level": "ERROR"},  # its warnings quote addresses, which may hold a token
        "waitress.queue": {"level": "ERROR"},
    },
}
