#include "output/series.h"

#include "base/system_folder.h"

void series_add(Series *series, int64_t frame, double time) {
    Path path = folder_path(series->folder, series->frames, frame);
    cJSON *entry = json_append_object(series->files);
    cJSON_AddStringToObject(entry, "name", system_file_name(path.text));
    cJSON_AddNumberToObject(entry, "time", time);
    series->changed = true;
}

Series series_open(const Earlier *earlier, RunFile list, RunFile frames, double fps) {
    Series series = {earlier->folder, list, frames, .json = cJSON_CreateObject()};
    cJSON_AddStringToObject(series.json, "file-series-version", "1.0");
    series.files = cJSON_AddArrayToObject(series.json, "files");
    for (size_t i = 0; i < earlier->count; i++) {
        Entry name = earlier->files[i].name;
        if (earlier->files[i].is_own && name.file == frames)
            series_add(&series, name.frame, (double)name.frame / fps);
    }
    return series;
}

spume_status series_write(Series *series, spume_error *error) {
    if (series->changed)
        TRY(json_write(folder_path(series->folder, series->list, 0).text, series->json, error));
    series->changed = false;
    return SPUME_OK;
}

void series_close(Series *series) {
    cJSON_Delete(series->json);
    *series = (Series){0};
}
