---@meta host.stable_sort

---As table.sort, but ties keep their order.
return table.sort
