extends "run_job.gd"
## Prints the GPU time that each look adds to Godot's frame, beside the time of its passes in Lacquer's report.

const ROUNDS := 9
## Godot reports a frame's time a few frames later.
const FRAMES_PER_SAMPLE := 6


func _ready() -> void:
	var viewport := _add_picture_viewport()
	RenderingServer.viewport_set_measure_render_time(viewport.get_viewport_rid(), true)

	print("%s on %s" % [viewport.size, RenderingServer.get_video_adapter_name()])
	print("%-16s %10s %10s %7s %14s" % ["look", "Lacquer ms", "Godot ms", "ratio", "Godot's CPU ms"])
	for folder in OS.get_cmdline_user_args():
		var look: Node = load("res://%s/look.tscn" % folder).instantiate()
		viewport.add_child(look)
		var added := await _added_times(viewport, look)
		look.free()
		var own := 0.0
		for each in JSON.parse_string(FileAccess.get_file_as_string("res://%s/report.json" % folder)).passes:
			own += each.ms
		print("%-16s %10.3f %10.3f %7.2f %14.3f" % [folder, own, added.x, added.x / own, added.y])
	get_tree().quit()


## Returns the median of the GPU's and of the CPU's milliseconds that turning the look on adds.
func _added_times(viewport: Viewport, look: Node) -> Vector2:
	var gpu := []
	var cpu := []
	for sample in ROUNDS:
		look.enabled = true
		var added := await _frame_times(viewport)
		look.enabled = false
		added -= await _frame_times(viewport)
		gpu.append(added.x)
		cpu.append(added.y)
	gpu.sort()
	cpu.sort()
	return Vector2(gpu[ROUNDS >> 1], cpu[ROUNDS >> 1])


func _frame_times(viewport: Viewport) -> Vector2:
	for frame in FRAMES_PER_SAMPLE:
		await RenderingServer.frame_post_draw
	var rid := viewport.get_viewport_rid()
	return Vector2(RenderingServer.viewport_get_measured_render_time_gpu(rid), RenderingServer.viewport_get_measured_render_time_cpu(rid))
