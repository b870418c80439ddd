"""What the tests of our pages share."""

from browser import open_browser
from case import Case, run, temporary_folder, wait_for

HOSTILE = '</script><!--<img src=x onerror="window.owned=1">\'&amp;'
LEFT, RIGHT, SHIFT, ESCAPE = "\ue012", "\ue014", "\ue008", "\ue00c"


class PageTest(Case):
    @classmethod
    def setUpClass(cls):
        cls.browser = open_browser()
        cls.addClassCleanup(cls.browser.quit)
        cls.pages = temporary_folder(cls.addClassCleanup)

    def tearDown(self):
        log = self.browser.get_log("browser")
        faults = [entry for entry in log if entry["source"] in ("javascript", "security")]
        self.assertEqual(faults, [])

    @classmethod
    def command(cls, program, *arguments, status=0):
        return run(program, *arguments, status=status, cwd=cls.pages)

    def open(self, page, address=""):
        self.browser.get("about:blank")
        self.browser.get((self.pages / page).as_uri() + address)

    def find(self, selector):
        return self.browser.find_element("css selector", selector)

    def texts(self, selector):
        return self.browser.execute_script(
            "return [...document.querySelectorAll(arguments[0])].map((e) => e.innerText)", selector
        )

    def text(self, selector):
        return " ".join(" ".join(self.texts(selector)).split())

    def until(self, condition):
        wait_for(condition, lambda: self.text("body")[:600])

    def press(self, keys):
        self.find("body").send_keys(keys)

    def turn(self):
        return int(self.text("#turn").partition("/")[0] or 0)

    def reach_turn(self, turn):
        self.until(lambda: self.turn() == turn)

    def reach_address(self, ending):
        self.until(lambda: self.browser.current_url.endswith(ending))

    def choose(self, name):
        self.until(lambda: name in self.texts("#standings bdi"))
        self.browser.find_element("xpath", f"//*[@id='standings']//bdi[.='{name}']").click()
        self.until(lambda: name in self.text("#details-title"))

    def pixels_of(self, colour, box=(0, 0, 1, 1)):
        """Counts them in a part of the arena's canvas, given in fractions of it."""
        return self.browser.execute_script(
            """
            const [colour, [left, top, right, bottom]] = arguments;
            const canvas = document.getElementById("arena");
            const { width, height } = canvas;
            const { data } = canvas.getContext("2d").getImageData(
                left * width, top * height, (right - left) * width, (bottom - top) * height);
            let count = 0;
            for (let i = 0; i < data.length; i += 4) {
                count += colour.every((value, k) => Math.abs(data[i + k] - value) < 4);
            }
            return count;
            """,
            colour,
            box,
        )
