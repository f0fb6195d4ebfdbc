"""The PARSEME measures and reports."""
