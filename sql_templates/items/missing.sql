-- One row if the data has no such item.
SELECT found
FROM (SELECT count(*) AS found FROM {{ table }} WHERE {{ exact(text("item")) }} = {{ name | literal }}) AS counted
WHERE found = 0
