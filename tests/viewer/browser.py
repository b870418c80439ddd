"""Debian's Chromium, without a window, for the tests and the benchmark."""

import shutil
import unittest

try:
    from selenium import webdriver
    from selenium.webdriver.chrome.service import Service
except ImportError:
    webdriver = None


def open_browser():
    driver = shutil.which("chromedriver")
    if not webdriver or not driver:
        raise unittest.SkipTest("this needs the packages chromium-driver and python3-selenium")
    options = webdriver.ChromeOptions()
    options.ignore_local_proxy_environment_variables()
    # The sandbox cannot start as root or in most containers, and the pages are our own.
    for flag in (
        "--headless=new",
        "--no-sandbox",
        "--disable-dev-shm-usage",
        "--disable-background-networking",
        "--no-proxy-server",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
        "--window-size=1400,1000",
    ):
        options.add_argument(flag)
    return webdriver.Chrome(service=Service(driver), options=options)
