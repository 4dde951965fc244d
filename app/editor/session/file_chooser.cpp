#include "app/editor/session/file_chooser.h"

namespace lacquer::editor {

void choose_files(const FileRequest& request, bool prefer_system, Prompts& prompts, Tasks& tasks) {
    if (!prefer_system || !desktop::has_file_dialog()) {
        prompts.file_request = request;
        return;
    }
    if (tasks.current(Task::Queue::dialog))
        return;
    tasks.add(
        {Task::Queue::dialog, "Waiting for the file dialog", false, [request, &prompts](const TaskContext& context) {
             return [files = desktop::ask_for_files(request, context.stop), request, &prompts] {
                 if (!files)
                     prompts.file_request = request;
                 else if (!files->empty())
                     accept_files(request, *files, true, prompts);
             };
         }});
}

void accept_files(const FileRequest& request, std::vector<fs::path> files, bool confirmed, Prompts& prompts) {
    fs::path& file = files.front();
    if (request.extensions.empty()) {
        prompts.attempt([&] { request.on_chosen(files); });
        return;
    }
    if (request.saving && !contains(request.extensions, extension_of(file))) {
        file += "." + request.extensions.front();
        confirmed = false;
    }
    const auto proceed = [request, files] { request.on_chosen(files); };
    if (std::error_code ignored; request.saving && !confirmed && fs::exists(file, ignored))
        prompts.questions.push_back(
            {"Replace the file?", file.string() + " exists already.", {{"Replace", proceed}, {"Cancel"}}});
    else
        prompts.attempt(proceed);
}

} // namespace lacquer::editor
