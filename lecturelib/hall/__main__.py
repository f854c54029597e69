"""Voilà with our slides, a token, and nothing from the web. `lecturelib present` starts it."""

import html
import webbrowser
from pathlib import Path

from voila.app import Voila

from lecturelib.hall.slides import deck


class Hall(Voila):
    def setup_template_dirs(self) -> None:
        super().setup_template_dirs()
        self.template_paths.insert(0, str(Path(__file__).parent))
        self.voila_configuration.prelaunch_hook = lambda _, notebook, cwd: deck(notebook)

    def launch_browser(self) -> None:
        # Voilà's own leaves the token out. A private file keeps it off the command line.
        page = Path(self.connection_dir) / "open.html"
        address = html.escape(self.display_url)
        page.write_text(f'<meta http-equiv="refresh" content="0;url={address}">', encoding="utf-8")
        webbrowser.open(page.as_uri())


if __name__ == "__main__":
    Hall.launch_instance(ip="localhost", auto_token=True)
