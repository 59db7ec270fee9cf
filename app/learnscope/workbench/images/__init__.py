"""The state behind the Digits scene."""
