"""Runs the app on the demo and saves a picture of each screen: python -m screenshots.make"""

import asyncio
import os
import re
import tempfile
from pathlib import Path

from dbjavagenix_tui.workflow.new_project.starters import open_demo
from dbjavagenix_tui.workflow.sources.user_state import SavedConnection, save_connection
from screenshots.svg import picture
from tests.shop import JAVA, Shop
from tests.ui.driving import using

_FOLDER = Path(__file__).parent
_SIZE = (112, 32)
_WELCOME_SIZE = (112, 20)
_OWN_METHOD = """\
    private LocalDateTime placedAt;

    public boolean isPayable() {
        return "new".equals(status) && total != null;
    }
"""


def _save(user, name: str) -> None:
    # Timings and the library's version differ from run to run.
    text = re.sub(r"SQLite [\d.]+", "SQLite", user.app.status.text)
    user.app.say(text, user.app.status.style)
    (_FOLDER / f"{name}.svg").write_text(picture(user.app), encoding="utf-8")
    print(f"screenshots/{name}.svg")


async def _welcome(folder: Path) -> None:
    folder.mkdir()
    async with using(folder, _WELCOME_SIZE) as user:
        _save(user, "welcome")


async def _make(shop: Shop) -> None:
    # These are only listed. Nothing connects to them.
    save_connection(SavedConnection("staging", "postgresql://ro@db.example/shop", keyring=True))
    save_connection(SavedConnection("reports", "mysql://ro@reports.example/sales"))
    async with using(shop.root, _SIZE) as user:
        _save(user, "connect")
        await user.press("enter", "G", "space", "g", "j", "j", "space", "f", "j", "v")
        _save(user, "tables")
        await user.press("enter")
        _save(user, "context")
        await user.press("enter", "enter", "enter")

    shop.replace(f"{JAVA}/entity/Order.java", "    private LocalDateTime placedAt;\n", _OWN_METHOD)
    shop.sql(
        "ALTER TABLE orders ADD COLUMN total DECIMAL(10, 2);ALTER TABLE orders DROP COLUMN note;"
    )
    async with using(shop.root, _SIZE) as user:
        await user.press("enter", "2", "j", "space", "4")
        await user.move_to("Order.java")
        _save(user, "preview")
        await user.press("enter", "enter")
        _save(user, "write")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder).resolve()
        os.environ.update(HOME=str(home), XDG_CONFIG_HOME=str(home / ".config"))
        for name in ("NO_COLOR", "DBJAVAGENIX_URL"):
            os.environ.pop(name, None)
        asyncio.run(_welcome(home / "work"))
        asyncio.run(_make(Shop(open_demo(home))))


if __name__ == "__main__":
    main()
