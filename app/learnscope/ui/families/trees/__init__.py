"""Views of trees and forests."""
