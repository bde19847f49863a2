"""An open analytics warehouse for railways."""
