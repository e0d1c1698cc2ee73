# Write the answer into answers.yaml as a list.
cat > answers.yaml <<EOF
order:
{% for name in names %}
  - {{ name | capitalize }}
{% endfor %}
EOF
