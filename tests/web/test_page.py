"""The review page and the HTML report, in real Chromium."""

import re
import threading

from playwright.sync_api import expect

from amr.report.formats import write_report
from amr.store.database import Database
from amr.store.reviews import decisions_for
from amr.store.runs import find_run
from tests.sample_reports import MARKUP, finding, full_report, hostile_report, report
from tests.scripted_model import MODEL, ScriptedModel, confirm_all, http_error
from tests.stored_runs import store
from tests.support import flask_app, handler

SECRET = "k9Qz7Lm2Xw4Rt8Vb6Nc1Hj5Fd3Gs0Pa"
SHOP = {
    "app.py": flask_app(handler("ping", 'net.ping(request.args["host"])')).replace("import os", "import net"),
    "net.py": f'import os\n\nSECRET_KEY = "{SECRET}"\n\n\ndef ping(host):\n    os.system("ping " + host)\n',
}


def decisions():
    database = Database()
    found = decisions_for(database, find_run(database, "latest").root_key)
    return {name: (decision.decision, decision.reason) for name, decision in found.items()}


def open_run(page, server, view="queue"):
    page.goto(f"{server.origin}/runs/latest/{view}?token={server.access.token}")


def open_report(page, value, tmp_path):
    with open(tmp_path / "report.html", "w") as stream:
        write_report(value, "html", "P1", stream)
    page.context.set_offline(True)
    page.goto((tmp_path / "report.html").as_uri())


def tab_to(page, target):
    expect(target).to_be_enabled()
    for _ in range(40):
        if target.evaluate("element => element === document.activeElement"):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {target}")


def activate(page, target):
    page.wait_for_load_state()
    tab_to(page, target)
    page.keyboard.press("Enter")


def decide(page, key, reason):
    page.keyboard.press(key)
    page.keyboard.type(reason)
    page.keyboard.press("Enter")
    expect(page.locator("#decide")).to_be_hidden()


def test_from_launch_to_review_by_keyboard_alone(page, serve, make_tree):
    server = serve(make_tree(SHOP))
    page.goto(server.url)
    assert "token" not in page.url
    activate(page, page.get_by_role("link", name="New scan"))
    activate(page, page.get_by_role("button", name="Start"))
    activate(page, page.get_by_role("link", name="Review the queue"))

    expect(page.locator("#count")).to_have_text("2 candidates")
    page.keyboard.press("/")
    page.keyboard.type("command")
    expect(page.locator("#count")).to_have_text("1 candidate")
    expect(page.locator("#detail h2")).to_contain_text("ommand injection")
    page.keyboard.press("Enter")
    step = page.locator(".step[aria-current]")
    page.keyboard.press("]")
    expect(step.locator(".place")).to_have_text("app.py:9")
    expect(step.locator(".around")).to_be_visible()
    expect(step.locator(".around")).to_contain_text('@app.route("/ping")')
    for _ in range(page.locator(".step").count()):
        page.keyboard.press("]")
    expect(step.locator(".place")).to_have_text("net.py:7")
    expect(page.locator(".snippet")).to_contain_text('SECRET_KEY = "*****')
    assert SECRET not in page.content()

    badge = page.locator(".row .badge")
    decide(page, "p", "reached it with curl")
    expect(badge).to_have_text("promoted")
    decide(page, "r", "behind the VPN")
    expect(badge).to_have_text("rejected")
    assert list(decisions().values()) == [("rejected", "behind the VPN")]
    page.keyboard.press("u")
    expect(badge).to_have_text("promoted")
    expect(page.locator(".decision")).to_contain_text("reached it with curl")
    page.keyboard.press("u")
    expect(badge).to_have_text("")
    assert decisions() == {}

    page.keyboard.press("3")
    expect(page.locator('.tile[data-state="analysed"]')).to_have_count(2)


def test_a_model_run_is_estimated_watched_cancelled_and_resumed(page, serve, make_tree):
    released, replies = threading.Event(), iter([http_error(429, retry_after=0.01)])

    def script(seen):
        if seen.stage == "skeptic":
            released.wait(90)
            return {"refuted": True, "reason": MARKUP}
        return next(replies, None) or confirm_all(seen)

    with ScriptedModel(script) as model:
        server = serve(make_tree(SHOP), models=(MODEL,), api_base=model.url, price=(3, 15))
        page.goto(f"{server.origin}/launch?token={server.access.token}")
        page.locator("[name=model]").select_option(MODEL)
        expect(page.locator("#start")).to_be_disabled()
        page.get_by_role("button", name="Dry run").click()
        expect(page.locator(".estimate tbody tr").last).to_contain_text(re.compile(r"Total.*\$0\.\d"))
        assert model.requests == []
        page.get_by_label("Spend at most").fill("2")
        page.locator("#start").click()

        expect(page.locator(".stages .active")).not_to_contain_text(re.compile("read|select|flow|plan|map"))
        expect(page.locator(".incidents")).to_contain_text("rate limited")
        expect(page.locator(".stats")).to_contain_text(re.compile(r"\$0\.0\d+\s+of \$2\.00"))
        page.locator(".call:not(:has(.badge)) > summary").first.click()
        expect(page.locator(".call[open]")).to_contain_text(re.compile(r"Stage: map.*\"answers\"", re.DOTALL))
        assert SECRET not in page.content()

        page.get_by_role("button", name="Cancel").click()
        expect(page.locator("#run .badge")).to_have_text("Cancelled")
        released.set()
        judged = len(model.of_stage("map"))
        page.locator("#resume").click()
        page.locator("#resuming .primary").click()
        expect(page.locator("#run .badge")).to_have_text("Findings")
        assert len(model.of_stage("map")) == judged
    page.get_by_role("link", name="Review the queue").click()
    expect(page.locator("#detail")).to_contain_text(f"disputes it: {MARKUP}")


def test_a_bulk_review_takes_all_that_match_and_one_undo_takes_it_back(page, serve):
    store(report(*(finding(f"f{n}", severity="P1" if n % 2 else "P0") for n in range(130))))
    open_run(page, serve())
    page.get_by_label("Severity").select_option("P1")
    expect(page.locator("#count")).to_have_text("65 candidates")
    page.reload()
    expect(page.locator(".row")).to_have_count(50)
    page.keyboard.press("a")
    expect(page.locator("#count")).to_have_text("65 selected")
    page.keyboard.press("x")
    decide(page, "r", "generated code")
    assert set(decisions()) == {f"f{n}" for n in range(3, 130, 2)}
    page.get_by_role("button", name="Show more").click()
    expect(page.locator('.row[data-review="rejected"]')).to_have_count(64)
    page.get_by_role("button", name="Undo").click()
    expect(page.locator('.row[data-review="rejected"]')).to_have_count(0)
    assert decisions() == {}


def assert_markup_stays_text(page):
    views = {"Queue": "#detail h2", "Chains": ".narrative", "Coverage": ".listing", "Timeline": ".call pre"}
    for view, holder in views.items():
        page.get_by_role("link", name=view, exact=True).click()
        if view == "Timeline":
            page.locator(".calls .call > summary").click()
        expect(page.locator(holder).first).to_contain_text(MARKUP)
        assert page.locator("img, b:text-is('b')").count() == 0
        assert page.evaluate("window.ran") is None
        assert "\u202e" not in page.locator("body").inner_text()


def test_names_code_and_replies_full_of_markup_stay_text(page, serve, tmp_path):
    hostile = hostile_report()
    hostile = store(hostile, [f"{MARKUP}/{MARKUP}", "__proto__/x"], reply=hostile.judge, map_model=MARKUP)
    open_run(page, serve())
    expect(page.locator(".row-place").first).to_contain_text(MARKUP)
    expect(page.locator(".snippet .code")).to_contain_text(MARKUP)
    assert_markup_stays_text(page)
    open_report(page, hostile, tmp_path)
    assert_markup_stays_text(page)


def test_a_page_on_another_port_can_neither_read_nor_review(browser, serve):
    store(report(finding()))
    server, other = serve(), serve()
    with browser.new_context(bypass_csp=True) as context:
        page = context.new_page()
        assert page.goto(server.origin).status == 401
        assert page.goto(server.url).status == 200
        page.goto(other.url)
        for method in ("GET", "POST"):
            address = f"{server.origin}/api/runs/latest/{'reviews' if method == 'POST' else 'report'}"
            options = {"method": method, "mode": "no-cors", "credentials": "include"}
            session = context.new_cdp_session(page)
            statuses = []
            session.on(
                "Network.responseReceivedExtraInfo", lambda info, to=statuses: to.append(info["statusCode"])
            )
            session.send("Network.enable")
            page.evaluate("([url, options]) => fetch(url, options).catch(() => {})", [address, options])
            while not statuses:
                page.wait_for_timeout(10)
            assert statuses == [403]


def test_the_html_report_works_offline_and_is_read_only(page, tmp_path):
    store(report(finding()))
    open_report(page, store(full_report(), ["app/db.py", "app/broken.py", "lib/a.py"]), tmp_path)
    expect(page.locator("#count")).to_have_text("5 candidates")
    page.get_by_label("Owner").select_option("@payments")
    expect(page.locator(".row")).to_have_count(1)
    page.locator("#detail").focus()
    page.keyboard.press("]")
    expect(page.locator(".step[aria-current]")).to_contain_text("app/views.py:7")
    assert page.get_by_role("button", name=re.compile("Promote|Reject")).count() == 0

    page.keyboard.press("2")
    page.locator(".node", has_text="Hard-coded secret").click()
    expect(page.locator("#detail h2")).to_contain_text("Hard-coded secret")

    page.keyboard.press("3")
    activate(page, page.get_by_role("button", name="app/: 2 paths, with gaps"))
    expect(page.locator('.tile[data-state="failed"]')).to_have_text("broken.py")
    expect(page.locator(".tile")).to_have_count(2)

    page.keyboard.press("5")
    expect(page.locator(".trend circle")).to_have_count(2)
    expect(page.locator(".trend circle.partial")).to_have_count(1)
