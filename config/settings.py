"""Settings, from the environment. The defaults suit one laptop; docs/hosting.md has the rest."""

import os
from datetime import timedelta

from django.utils.functional import SimpleLazyObject

from config import build, limits, services
from config import environment as env

GAMES = [
    "sheets.games.orpheus",
    "sheets.games.sos",
    "sheets.games.tenebres",
    "sheets.games.kane",
    "sheets.games.teocali",
    "sheets.games.atelier",
]

SECRET_KEY = env.secret_key()
DEBUG = env.flag("TABLEE_DEBUG")
LAN_URL = os.environ.get("TABLEE_LAN_URL", "")  # The régie changes it while the server runs.
REGIE_SECRET = os.environ.get("TABLEE_REGIE_SECRET", "")
DEMO_SECRET = os.environ.get("TABLEE_DEMO_SECRET", "")
SITE_URL = services.site_url()
INVITE_ONLY = env.flag("TABLEE_INVITE_ONLY")
RATE_FACTOR = env.number("TABLEE_RATE_FACTOR", 1, least=1)
LIMITS = limits.from_environment()
DISCORD_ORIGIN = services.discord_origin()
env.pdf_megabytes()  # A bad value is named at the start, rather than at the first PDF.
globals().update(services.mail())
EMAIL_BACKEND = "sheets.operations.mail.InBackground"

ALLOWED_HOSTS = services.allowed_hosts()
if SITE_URL:
    CSRF_TRUSTED_ORIGINS = [SITE_URL]

SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SITE_URL.startswith("https:")
if SECURE_SSL_REDIRECT:
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    SECURE_SSL_HOST = SITE_URL.removeprefix("https://")
    # Browsers' preload lists ask for a year, so entering one stays the operator's choice.
    SECURE_HSTS_SECONDS = env.number("TABLEE_HSTS_SECONDS", 180 * 24 * 3600, least=0)
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

INSTALLED_APPS = [
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_htmx",
    "template_partials",
    "axes",
    "rules",
    "sheets.common",
    "sheets.accounts",
    "sheets.tables",
    "sheets.characters",
    "sheets.campaign",
    "sheets.journal",
    "sheets.live",
    "sheets.discord",
    "sheets.operations",
    "sheets.story",
    "sheets.workshop",
    *GAMES,
]

MIDDLEWARE = [
    "sheets.operations.proxies.UntrustedProxyNotice",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "sheets.common.assets.StaticFiles",
    "sheets.common.middleware.page_headers",
    "sheets.accounts.cookies.OwnCookies",
    "sheets.accounts.sessions.Sessions",
    "django.middleware.common.CommonMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "sheets.common.htmx.Navigation",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "sheets.live.bodies.BodyLimits",
    "sheets.common.middleware.SignInRequired",
    "sheets.operations.limits.RateLimits",
    "sheets.operations.invitations.InviteOnly",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
]

# A preview sends its file back in a field, compressed and in base64.
DATA_UPLOAD_MAX_MEMORY_SIZE = 8 * 1024 * 1024

ROOT_URLCONF = "config.urls"
CSRF_FAILURE_VIEW = "sheets.common.errors.stale_form"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [env.TEMPLATES],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "sheets.common.pages.frame",
                "sheets.accounts.sessions.context",
            ],
            "builtins": [
                "django.templatetags.static",
                "template_partials.templatetags.partials",
                "sheets.common.templatetags.text",
                "sheets.common.templatetags.marks",
                "sheets.common.templatetags.controls",
                "sheets.common.templatetags.layout",
                "sheets.common.templatetags.keeping",
                "sheets.common.templatetags.parts",
                "sheets.common.templatetags.fingerprints",
                "sheets.common.templatetags.terms",
                "sheets.archive.tags",
                "sheets.cast.tags",
            ],
        },
    }
]

DATABASES = {"default": services.database()}
REQUESTS_AT_ONCE = services.pool_size()
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "sheets.accounts.backends.Accounts",
]
PASSWORD_HASHERS = ["django.contrib.auth.hashers.Argon2PasswordHasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
PASSWORD_RESET_TIMEOUT = 24 * 3600
SESSION_COOKIE_AGE = 365 * 24 * 3600
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"

# By name and address together, so that one player's typos never lock the table's Wi-Fi out.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_USERNAME_CALLABLE = "sheets.accounts.forms.attempted_name"
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_DISABLE_ACCESS_LOG = True
AXES_VERBOSE = False
AXES_LOCKOUT_TEMPLATE = "accounts/locked.html"

LANGUAGE_CODE = "fr"
TIME_ZONE = env.time_zone()
USE_TZ = True

STATIC_URL = "/static/"
STATICFILES_DIRS = [env.ROOT / "static"]
BUILD = SimpleLazyObject(
    build.fingerprint
)  # The apps' folders are only known once they are loaded.
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "sheets.common.assets.VersionedStorage"},
}
WHITENOISE_USE_FINDERS = True
WHITENOISE_AUTOREFRESH = DEBUG

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"console": {"class": "logging.StreamHandler"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"level": "ERROR"},
        # Below this level they write what they request, and a webhook's address is a secret.
        "httpx": {"level": "WARNING"},
        "httpcore": {"level": "WARNING"},
    },
}
