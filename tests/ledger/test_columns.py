from central_brain.ledger import describe_columns


def test_the_columns_that_an_export_reads_are_the_schemas():
    fix = "Run: python -m central_brain.ledger.describe_columns"
    assert describe_columns.FILE.read_text() == describe_columns.describe(), fix
