SELECT explode(json_object_keys(to_json(struct(*), map('ignoreNullFields', 'false')))) AS answer FROM (SELECT * FROM {{ source }} LIMIT 1)
