"""`brain hook`.

It must start fast, so it imports only the standard library, rules, context and the driver.
"""
