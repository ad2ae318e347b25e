-- A designer at work in Neovim, set up as the manual says. Every position goes through Neovim's own conversion
-- between bytes and UTF-16.

local isCurrent = vim.fn.has("nvim-0.11") == 1

-- A deprecated call fails the test.
vim.deprecate = function(name) error(name .. " is deprecated") end

local function attachedClient()
  local _, client = next(isCurrent and vim.lsp.get_clients({ bufnr = 0 }) or vim.lsp.buf_get_clients(0))
  return client
end

local function expect(actual, wanted)
  if not vim.deep_equal(actual, wanted) then
    error(vim.inspect(actual) .. " is not " .. vim.inspect(wanted), 2)
  end
end

local function underlined(buffer)
  local found = {}
  for _, diagnostic in ipairs(vim.diagnostic.get(buffer)) do
    local line = vim.api.nvim_buf_get_lines(buffer, diagnostic.lnum, diagnostic.lnum + 1, true)[1]
    table.insert(found, line:sub(diagnostic.col + 1, diagnostic.end_col))
  end
  return found
end

local function await(buffer, wanted)
  vim.wait(20000, function() return vim.deep_equal(underlined(buffer), wanted) end, 5)
  expect(underlined(buffer), wanted)
end

local function goTo(text)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search("\\V" .. text, "c") > 0, text)
  return vim.lsp.util.make_position_params(0, "utf-16")
end

local function line(number)
  return vim.fn.getline(number)
end

local function work()
  -- Newer versions offer UTF-8 first.
  local capabilities = vim.lsp.protocol.make_client_capabilities
  vim.lsp.protocol.make_client_capabilities = function()
    return vim.tbl_extend("force", capabilities(), { general = { positionEncodings = { "utf-16" } } })
  end
  dofile("init.lua")
  local id
  local function edit(path)
    vim.cmd("hide edit " .. vim.fn.fnameescape(path))
    assert(vim.wait(20000, function() return attachedClient() ~= nil end, 5), "no server is attached")
    expect(attachedClient().id, id or attachedClient().id)
    id = attachedClient().id
    return vim.api.nvim_get_current_buf()
  end
  local function ask(method, params)
    params.textDocument = vim.lsp.util.make_text_document_params()
    local reply = vim.lsp.buf_request_sync(0, "textDocument/" .. method, params, 20000)[id]
    expect(reply.error, nil)
    return reply.result
  end
  local function fixAt(text)
    local at = goTo(text).position
    local actions = ask("codeAction", { range = { start = at, ["end"] = at }, context = { diagnostics = {} } })
    vim.lsp.util.apply_workspace_edit(actions[1].edit, "utf-16")
  end

  -- None of this text is ever saved.
  local level = edit("é 🔥/level.json")
  vim.api.nvim_buf_set_lines(level, 0, -1, true, {
    '{ "presets": { /* 🔥 */ "torché": { "radius": 90 } },',
    '  "lights": [{ "id": "é🔥", "x": 50, "y": 50, "raduis": 70, "color": [255, 160, 64] },',
    '    { "id": "🕯️", "x": 200, "y": 50, "preset": "torché" }],',
    '  "include": [/* 🔥 */ "cave é.txt"] }',
  })
  await(level, { '"raduis"' })
  fixAt("raduis")
  await(level, {})

  local swatch = ask("documentColor", {})[1]
  local ways = ask("colorPresentation", { range = swatch.range, color = { red = 0.2, green = 0.4, blue = 0.8, alpha = 1 } })
  vim.lsp.util.apply_text_edits({ ways[1].textEdit }, level, "utf-16")
  expect(line(2), '  "lights": [{ "id": "é🔥", "x": 50, "y": 50, "radius": 70, "color": [51, 102, 204] },')

  expect(ask("hover", goTo('radius": 70')).contents.value:match("Default: (%d+)"), "128")
  local jumpTo = isCurrent and vim.lsp.util.show_document or vim.lsp.util.jump_to_location
  jumpTo(ask("definition", goTo('torché" }')), "utf-16")
  expect(line("."):sub(vim.fn.col(".")), '{ "radius": 90 } },')

  local symbols = ask("documentSymbol", {})
  expect({ symbols[1].children[1].name, symbols[2].children[1].name, symbols[3].children[1].name }, { "torché", "é🔥", "cave é.txt" })

  local whole = line(3)
  vim.fn.setline(3, '    { "id": "🕯️", "x": 200, "y": 50, "shape": "la }],')
  local offers = vim.tbl_filter(function(item) return item.label == "laser" end, ask("completion", goTo(" }],")).items)
  vim.lsp.util.apply_text_edits({ offers[1].textEdit }, level, "utf-16")
  expect(line(3), '    { "id": "🕯️", "x": 200, "y": 50, "shape": "laser" }],')
  vim.fn.setline(3, whole)

  -- The list is judged by the level's unsaved text, and the other way round.
  local list = edit(vim.uri_to_fname(ask("definition", goTo("cave é")).uri))
  await(list, { "é🔥", "torche" })
  vim.fn.setline(2, "300 40 id=è🔥 preset=torché")
  await(list, {})
  vim.api.nvim_buf_set_lines(level, 0, 1, true, { "{" })
  await(list, { "torché" })

  local client = vim.lsp.get_client_by_id(id)
  if isCurrent then client:stop() else client.stop() end
  assert(vim.wait(20000, function() return client:is_stopped() end, 5), "the server did not stop")
end

local passed, problem = xpcall(work, debug.traceback)
if passed then io.stdout:write("passed") else io.stderr:write(problem) end
vim.cmd(passed and "qall!" or "cquit")
