extends "run_job.gd"
## Saves a frame of an exported look on picture.png, with the engine's name over it, for the README.


func _ready() -> void:
	var viewport := SubViewport.new()
	viewport.size = _read_image("picture.png").get_size()
	viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	add_child(viewport)
	var camera := Camera3D.new()
	viewport.add_child(camera)
	_add_picture("picture.png", camera)
	camera.get_child(0).scale.x = Vector2(viewport.size).aspect()
	viewport.add_child(load("res://look/look.tscn").instantiate())

	var label := Label.new()
	label.text = "Exported to Godot {major}.{minor}".format(Engine.get_version_info())
	label.position = Vector2(48, 40)
	label.add_theme_font_size_override("font_size", 36)
	label.add_theme_constant_override("outline_size", 10)
	viewport.add_child(label)
	for frame in 3:
		await RenderingServer.frame_post_draw
	viewport.get_texture().get_image().save_png("res://capture.png")
	get_tree().quit()
