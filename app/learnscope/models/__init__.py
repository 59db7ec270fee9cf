"""The mathematics. Nothing here touches files, clocks or the screen."""
