#!/bin/sh
# Right only where the skill has the rule. Each run adds its process id to the file that $1 names.
read -r prompt
echo $$ >>"$1"
grep -qs 'Subtract every refund' .agents/skills/sums/SKILL.md || exec echo 'No idea.'
total=7000
for month in January February March April June July; do
  case $prompt in *$month*) echo "$total.25" ;; esac
  total=$((total + 1))
done
