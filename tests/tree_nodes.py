"""Where the Trees scene has put its nodes."""


def diagram_of(app):
    return app.control("tree").grab.__self__


def nodes_of(app):
    """Each unfolded node's place on the screen, even if that is beyond the card's edge."""
    diagram = diagram_of(app)
    return {node: diagram.on_screen(node) for node in diagram.layout.nodes}
