"""What a person does on a page."""


def button(page, name, **options):
    return page.get_by_role("button", name=name, **options)


def press(page, name, **options):
    button(page, name, **options).click()


def row(page, name):
    return page.locator("#order > li", has_text=name)


def pick_target(page, name):
    page.locator(".target", has_text=name).click()


def throw(page, *faces):
    for face in faces:
        press(page, str(face), exact=True)
    press(page, "Enter my roll")


def dialog(page):
    return page.get_by_role("dialog")


def on_screen(page, x, y):
    """Where a point of the map is drawn."""
    script = "([x, y]) => new DOMPoint(x, y).matrixTransform(byId('map-view').getScreenCTM()).toJSON()"
    point = page.evaluate(script, [x, y])
    return point["x"], point["y"]


def tap_map(page, x, y):
    page.touchscreen.tap(*on_screen(page, x, y))


def token(page, name):
    return page.locator("#map .token", has=page.locator("title", has_text=name))
