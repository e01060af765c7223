from playwright.sync_api import expect

from tests.web.looking import assert_accessible, assert_fits_a_phone, screenshots


def test_home_resumes_a_saved_fight(server, visit):
    server.new_fight("segment/duel.toml")
    page = visit("/")
    assert "key" not in page.url
    screenshots(page, "home")
    assert_accessible(page)
    assert_fits_a_phone(page)
    page.locator(".rw-fight").first.click()
    expect(page.get_by_role("button", name="Undo")).to_be_visible()
