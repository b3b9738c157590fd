"""The audit sees what is wrong, though `axe-load.js` and `axe.js` spare axe some of its work."""

from tests.support.audit import faults

PAGE = """<!doctype html>
<html lang="fr"><title>Contrastes</title>
<main>
  <h1>Contrastes</h1>
  <p id="pale" style="color: #999">Gris sur blanc</p>
  <p style="color: #999; background: #000">Gris sur noir</p>
  <div style="display: contents">
    <div style="background: rgb(0 0 0 / 60%)"><p id="veiled" style="color: #333">Voilé</p></div>
  </div>
  <p hidden style="color: #eee">Caché</p>
</main>"""


def test_each_faint_text_is_reported_and_no_other(browser):
    with browser.new_page() as page:
        page.set_content(PAGE)
        found = [fault.partition(" style")[0] for fault in faults(page)]
    assert found == ['color-contrast: <p id="pale"', 'color-contrast: <p id="veiled"']
