"""The one interface that views draw through. It knows no toolkit."""
