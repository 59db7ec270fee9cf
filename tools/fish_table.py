"""Makes the bundled table of synthetic fish."""

import numpy as np

# The mean of length (cm), lightness (0 to 10) and width (cm) for each species.
_FISH_MEANS = {"salmon": (62.0, 4.0, 15.4), "sea bass": (67.0, 6.2, 17.2)}
_FISH_EACH = 150


def make_fish_csv() -> str:
    """The text of fish.csv: made-up fish, in which each feature teaches something else.

    Length overlaps a lot and lightness less. Within a species lighter fish are narrower, so a
    slanted line through lightness and width does far better than either. Fins say nothing.
    """
    random = np.random.RandomState(0)  # unlike `Generator`, it gives these numbers for good
    lines = ["length,lightness,width,fins,species"]
    for _ in range(_FISH_EACH):
        fins = random.randint(6, 10)  # one fish of each species gets the same count
        for species, means in _FISH_MEANS.items():
            size, tone, build = random.standard_normal(3)
            spread = (8 * size, tone, 1.4 * (0.66 * build - 0.75 * tone))
            length, lightness, width = np.add(means, spread)
            lines.append(f"{length:.1f},{lightness:.2f},{width:.1f},{fins},{species}")
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    print(make_fish_csv(), end="")
