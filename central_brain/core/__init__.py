"""What every feature needs: errors, masking, settings, the call, and declaring an operation."""
