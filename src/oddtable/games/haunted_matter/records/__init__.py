"""What a table remembers, a file for each chapter. These shapes are a released format.

A field with a `Label` is one that people can edit. The rules import the common ones from `world`.
"""
