"""A secret link has its key in its address, which a server may quote when a request goes wrong."""

import logging
import re


def without_keys(text: str) -> str:
    return re.sub(r"(?i)(key=|bearer )[^\s&'\"]+", r"\1…", text)


class WithoutKeys(logging.Filter):
    def filter(self, record: logging.LogRecord) -> bool:
        record.msg, record.args = without_keys(record.getMessage()), ()
        return True
