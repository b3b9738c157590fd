import re
import secrets

import pytest

from config import environment, limits, services
from rules.errors import Refusal
from scripts.harness.instance import ROOT, Instance

pytestmark = pytest.mark.sqlite


def test_check_deploy_is_clean_behind_https(tmp_path):
    instance = Instance(
        tmp_path, TABLEE_URL="https://tablee.test", SECRET_KEY=secrets.token_hex(32)
    )
    assert "no issues (0 silenced)" in instance.check("manage", "check", "--deploy")


def test_every_setting_is_in_the_table_and_reaches_the_container():
    source = "".join(path.read_text() for path in (ROOT / "config").glob("*.py"))
    internal = {"TABLEE_LAN_URL", "TABLEE_DEMO_SECRET", "TABLEE_REGIE_SECRET", "TABLEE_RUN_HOSTS"}
    read = set(re.findall(r'"(TABLEE_\w+|DATABASE_URL|SECRET_KEY)"', source)) - internal
    assert (
        set(re.findall(r"^\| `([A-Z_]+)` ", (ROOT / "docs/hosting.md").read_text(), re.M)) == read
    )
    passed = re.findall(r"^ +([A-Z_]+):", (ROOT / "docker-compose.yml").read_text(), re.M)
    assert read - set(passed) == {"TABLEE_DATA_DIR", "TABLEE_DEBUG"}


@pytest.mark.parametrize(
    ("name", "value", "read"),
    [
        ("TABLEE_URL", "tablee.test", services.site_url),
        ("TABLEE_URL", "https://club.test/tablee", services.site_url),
        ("TABLEE_URL", "https://club.test:port", services.site_url),
        ("DATABASE_URL", "mysql://nom:caché@hote/base", services.database),
        ("DATABASE_URL", "postgres:caché", services.database),
        ("DATABASE_URL", "postgresql://nom:caché@hote", services.database),
        ("TABLEE_SMTP_URL", "imap://nom:caché@hote", services.mail),
        ("TABLEE_SMTP_URL", "smtp://nom:caché@hote", services.mail),
        ("TABLEE_MAX_TABLES", "0", limits.from_environment),
        ("TABLEE_MAX_STORED_MEGABYTES", "1 Go", limits.from_environment),
        ("TABLEE_PROXIES", "*", environment.proxies),
        ("TABLEE_TIME_ZONE", "Europe/Ys", environment.time_zone),
        ("TABLEE_INVITE_ONLY", "oui", lambda: environment.flag("TABLEE_INVITE_ONLY")),
        ("TABLEE_POOL_SIZE", "1", lambda: environment.number("TABLEE_POOL_SIZE", 10, least=2)),
    ],
)
def test_a_bad_value_is_refused_by_name_without_its_password(monkeypatch, name, value, read):
    monkeypatch.setenv(name, value)
    with pytest.raises(Refusal, match=name) as refused:
        read()
    assert "caché" not in str(refused.value)


@pytest.mark.parametrize("login", ["nom:caché", "nom:cach%C3%A9", "zoé:secret", "nom:%E9"])
def test_an_accented_smtp_login_is_refused(monkeypatch, login):
    monkeypatch.setenv("TABLEE_URL", "https://tablee.test")
    monkeypatch.setenv("TABLEE_SMTP_URL", f"smtp://{login}@mail.test")
    with pytest.raises(Refusal, match=r"TABLEE_SMTP_URL.*accent"):
        services.mail()


@pytest.mark.parametrize(
    ("scheme", "port", "tls", "ssl"),
    [("smtp", 587, True, False), ("smtps", 465, False, True), ("smtp+plain", 25, False, False)],
)
def test_the_mail_server_is_read_from_its_url(monkeypatch, scheme, port, tls, ssl):
    monkeypatch.setenv("TABLEE_URL", "https://Tablee.test/")
    monkeypatch.setenv("TABLEE_SMTP_URL", f"{scheme}://club%40mail.test:a%2Fb@mail.test")
    assert services.mail() == {
        "EMAIL_HOST": "mail.test",
        "EMAIL_PORT": port,
        "EMAIL_HOST_USER": "club@mail.test",
        "EMAIL_HOST_PASSWORD": "a/b",
        "EMAIL_USE_TLS": tls,
        "EMAIL_USE_SSL": ssl,
        "EMAIL_TIMEOUT": 10,
        "DEFAULT_FROM_EMAIL": "tablee@tablee.test",
    }
