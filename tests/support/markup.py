"""Reads pages as a browser does: their words, and what their forms would send."""

import lxml.html
from werkzeug.datastructures import MultiDict


def parse(html):
    return lxml.html.document_fromstring(html or "<p></p>")


def text_of(element):
    return " ".join(element.text_content().split())


class Form:
    def __init__(self, element):
        self.element, self.address = element, element.get("hx-post") or element.get("action")
        outside = element.xpath("//*[@form=$id]", id=element.get("id", ""))
        controls = element.xpath(".//*[self::input or self::select or self::textarea or self::button][not(@form)]")
        usable = [it for it in controls + outside if it.get("disabled") is None]
        self.buttons = [it for it in usable if it.tag == "button" and it.get("type", "submit") == "submit"]
        self.controls = [it for it in usable if it.tag != "button" and it.name and it.get("type") != "file"]

    def __getitem__(self, name):
        return self.values().get(name)

    def html(self):
        return lxml.html.tostring(self.element, encoding=str)

    def button(self, name):
        return next((it for it in self.buttons if it.get("name") == name), None)

    def values(self, button=None):
        sent = MultiDict()
        for control in self.controls:
            if control.tag == "select":
                options = control.xpath(".//option[@selected]") or control.xpath(".//option")
                for option in options[:1]:
                    sent.add(control.name, option.get("value"))
            elif control.tag == "textarea":
                sent.add(control.name, control.text or "")
            elif not control.checkable or control.checked:
                sent.add(control.name, control.get("value", ""))
        if button is not None and button.get("name"):
            sent.add(button.get("name"), button.get("value", ""))
        return sent

    def fields(self):
        """What a person can change: the controls under each name."""
        fields = {}
        for control in self.controls:
            if control.get("type") != "hidden":
                fields.setdefault(control.name, []).append(control)
        return fields

    def label(self, name):
        control = self.fields()[name][0]
        labels = self.element.xpath(".//label[@for=$id]", id=control.get("id", ""))
        labels = labels or control.xpath("ancestor::fieldset[1]/legend")
        return next((text.strip() for label in labels for text in label.itertext()), "")

    def choices(self, name):
        """The values that are drawn for a field. One that is typed has none."""
        controls = self.fields()[name]
        if controls[0].tag == "select":
            return [value for value in controls[0].value_options if value]
        return [it.get("value") for it in controls if it.get("type") in ("radio", "checkbox")]

    def set(self, name, *values):
        for control in self.fields()[name]:
            if control.get("type") in ("radio", "checkbox"):
                control.checked = control.get("value") in values
            else:
                control.value = values[0]

    def is_blank(self, name):
        return not any(self.values().getlist(name))


def forms_in(page):
    return [Form(element) for element in page.iter("form")]
