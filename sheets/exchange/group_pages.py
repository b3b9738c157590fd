"""The pages that a player may have written, for their account's export.

A GM's are in the archive of their table.
"""

import io
import zipfile

from rules.files.names import file_name
from sheets.access.pages import binned_pages, readable_pages
from sheets.access.seats import load_table
from sheets.accounts.models import User


def added_to(archive: bytes, user: User) -> bytes:
    """A group page has no secret and no record of who wrote what, so each goes whole."""
    output = io.BytesIO(archive)
    tables = user.memberships.filter(is_gm=False).values_list("table", flat=True)
    with zipfile.ZipFile(output, "a", zipfile.ZIP_DEFLATED) as files:
        for table in tables:
            seat = load_table(user, table)
            for page in [*readable_pages(seat).filter(of_group=True), *binned_pages(seat)]:
                folder = f"pages-du-groupe/{page.pk}/"
                files.writestr(folder + file_name(page.title, "md"), page.text)
                if page.rival:
                    files.writestr(folder + file_name(page.title, "autre-version.md"), page.rival)
                for picture in page.pictures.all():
                    files.writestr(f"{folder}{picture.pk}.jpg", bytes(picture.image))
    return output.getvalue()
