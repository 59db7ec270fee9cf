"""The system's clipboard."""

import pygame

from learnscope.base.errors import InputError


def copy(text: str) -> None:
    try:
        pygame.scrap.put_text(text)
    except pygame.error as error:
        raise InputError(f"The clipboard could not be written: {error}") from None
