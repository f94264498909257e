{# A condition on rules: one item leads to one item. #}
{{ array_length("antecedent") }} = 1 AND {{ array_length("consequent") }} = 1
