"""Spreadsheets of creatures and gear, turned into files of any system by reading its schemas."""
