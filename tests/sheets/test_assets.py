import re

import pytest

from config import build
from config import environment as env

GZIP = {"Accept-Encoding": "gzip"}


def fetch(client, path, **headers):
    response = client.get(path, headers=headers)
    return response, response.getvalue()


def test_every_asset_of_a_page_names_the_build_and_is_kept_for_good(client, db, settings):
    page = client.get("/compte/connexion/")
    assert page["X-Tablee-Build"] == settings.BUILD
    assert f'data-build="{settings.BUILD}"' in page.text
    assets = set(re.findall(r'"(/static/[^"#]+)', page.text))
    assert {name.rpartition(".")[2] for name in assets} >= {"css", "js", "svg"}
    for path in assets:
        assert path.startswith(f"/static/{settings.BUILD}/")
        response, _ = fetch(client, path)
        assert response.status_code == 200
        assert response["Cache-Control"] == "public, max-age=31536000, immutable"


@pytest.mark.parametrize("folder", ["/static/", "/static/0123456789ab/"])
def test_a_page_of_another_build_gets_today_s_file_but_may_not_keep_it(client, folder):
    response, content = fetch(client, f"{folder}css/base.css")
    assert content == (env.ROOT / "static/css/base.css").read_bytes()
    assert "immutable" not in response["Cache-Control"]


def test_a_missing_file_is_not_kept(client, db, settings):
    response, _ = fetch(client, f"/static/{settings.BUILD}/js/absent.js")
    assert response.status_code == 404
    assert "no-store" in response["Cache-Control"]


def test_a_compressed_file_that_has_not_changed_gets_a_304(client):
    first, _ = fetch(client, "/static/css/base.css", **GZIP)
    assert first["Content-Encoding"] == "gzip"
    again, content = fetch(
        client, "/static/css/base.css", **GZIP, **{"If-None-Match": first["ETag"]}
    )
    assert (again.status_code, content) == (304, b"")


def test_the_build_follows_the_content_of_static_files_and_templates(
    settings, tmp_path, monkeypatch
):
    script, template = tmp_path / "static/a.js", tmp_path / "templates/a.html"
    for path in (script, template):
        path.parent.mkdir()
        path.write_text("1")
    settings.STATICFILES_DIRS = [script.parent]
    monkeypatch.setattr(env, "TEMPLATES", template.parent)
    builds = [build.fingerprint()]
    for path, text in ((script, "1"), (script, "2"), (template, "2")):
        path.write_text(text)
        builds.append(build.fingerprint())
    assert builds[0] == builds[1]
    assert len(set(builds)) == 3
