"""What every layer needs: errors, setting declarations, array types and the compiler."""
