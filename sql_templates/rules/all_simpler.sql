-- One row for each rule, with the best confidence among all smaller antecedents for the same consequent.
{{ union_of(tables, "antecedent, consequent, simpler_confidence") }}
