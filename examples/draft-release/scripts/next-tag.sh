#!/bin/sh
# Prints the tag of the next release. Usage: next-tag.sh VERSION_FILE
if [ ! -f "$1" ]; then
  echo "VERSION is missing" >&2
  exit 1
fi
last=$(tr -d ' \r\n' < "$1")
echo "train-$((last + 1))"
