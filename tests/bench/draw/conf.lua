-- luacheck: globals love
function love.conf(settings)
  settings.window.width, settings.window.height, settings.window.vsync = 800, 480, 0
  -- graze opens no sound device until a sound is played, so LÖVE is spared that too.
  settings.modules.audio, settings.modules.sound = false, false
end
