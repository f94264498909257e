-- One row for each of these items that has a label.
SELECT item, label FROM {{ labels }} WHERE {{ among("item", items) }}
