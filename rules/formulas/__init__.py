"""The formula language of definitions: values, prices, conditions and dice."""
