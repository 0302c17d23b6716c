#include "app/viewer/panel/ui.h"

#include <backends/imgui_impl_opengl3.h>
#include <cfloat>
#include <imgui.h>
#include <imgui_internal.h>

extern "C" {
#include "base/embedded.h"
extern const EmbeddedFile embedded_fonts[]; /* regular and bold, if the build found them */
}

namespace {

const float FONT_SIZE = 18, TITLE_SIZE = 28, SMALL_SIZE = 15, LABEL_WIDTH = 124;
enum Font { FONT_PLAIN, FONT_BOLD, FONT_TITLE, FONT_SMALL };

ImVec2 to_vec(Point point) {
    return {point.x, point.y};
}

Rect to_rect(ImVec2 min, ImVec2 size) {
    return {{min.x, min.y}, {min.x + size.x, min.y + size.y}};
}

ImU32 packed(Color color) {
    return IM_COL32(color >> 24, color >> 16 & 255, color >> 8 & 255, color & 255);
}

void set_style() {
    ImGuiStyle &style = ImGui::GetStyle();
    style.WindowPadding = {14, 10};
    style.FramePadding = {8, 3};
    style.ItemSpacing = {6, 4};
    style.WindowRounding = 9;
    style.FrameRounding = style.GrabRounding = style.PopupRounding = 5;
    style.WindowBorderSize = style.PopupBorderSize = 0;
    style.ScrollbarSize = 10;
    style.GrabMinSize = 8;
    const struct {
        ImGuiCol first;
        Color rest, hovered, active;
    } states[] = {{ImGuiCol_FrameBg, COLOR_WELL, 0xffffff22, 0xffffff2c},
                  {ImGuiCol_Button, COLOR_WELL, 0xffffff2c, 0x2b8fb3ff},
                  {ImGuiCol_Header, 0xffffff00, 0xffffff18, 0xffffff24}};
    for (const auto &state : states) {
        style.Colors[state.first] = ImColor(packed(state.rest));
        style.Colors[state.first + 1] = ImColor(packed(state.hovered));
        style.Colors[state.first + 2] = ImColor(packed(state.active));
    }
    style.Colors[ImGuiCol_Text] = ImColor(packed(COLOR_TEXT));
    style.Colors[ImGuiCol_WindowBg] = ImColor(packed(COLOR_CARD));
    style.Colors[ImGuiCol_PopupBg] = ImColor(packed(0x27313eff));
    style.Colors[ImGuiCol_Separator] = ImColor(packed(COLOR_WELL));
    style.Colors[ImGuiCol_ScrollbarBg] = ImColor(packed(0));
    style.Colors[ImGuiCol_SliderGrab] = style.Colors[ImGuiCol_SliderGrabActive] =
        ImColor(packed(0));
}

void add_font(int file, float size) {
    static const ImWchar letters[] = {0x20, 0x17f, 0x370, 0x4ff, 0x2010, 0x2027, 0};
    ImFontAtlas *atlas = ImGui::GetIO().Fonts;
    ImFontConfig config;
    if (!embedded_fonts[0].path || !embedded_fonts[1].path) {
        config.SizePixels = size * 13 / FONT_SIZE;
        atlas->AddFontDefault(&config);
        return;
    }
    config.FontDataOwnedByAtlas = false;
    config.RasterizerMultiply = 1.15f;
    atlas->AddFontFromMemoryTTF(const_cast<char *>(embedded_fonts[file].text),
                                static_cast<int>(embedded_fonts[file].size), size, &config,
                                letters);
}

void push_font(Font font) {
    ImGui::PushFont(ImGui::GetIO().Fonts->Fonts[font]);
}

/* Starts a line with a label, and leaves the rest of it to the next widget. */
void begin_row(const char *label) {
    ImGui::AlignTextToFramePadding();
    ui_text(COLOR_DIM, label);
    ImGui::SameLine(LABEL_WIDTH);
}

/* The list is kept where ImGui keeps the caller's own data. */
void draw_into(ImDrawList *list) {
    ImGui::GetIO().UserData = list;
}

ImDrawList *canvas() {
    return static_cast<ImDrawList *>(ImGui::GetIO().UserData);
}

/* At the right end of a widget; it points down, or else right. */
void draw_chevron(Rect item, bool down) {
    Point at = {item.max.x - 12, (item.min.y + item.max.y) / 2};
    const Point downward[] = {{at.x - 4, at.y - 2}, {at.x, at.y + 2}, {at.x + 4, at.y - 2}};
    const Point rightward[] = {{at.x - 2, at.y - 4}, {at.x + 2, at.y}, {at.x - 2, at.y + 4}};
    ui_draw_line(down ? downward : rightward, 3, COLOR_DIM, 1.5f);
}

void begin(const char *id, ImGuiWindowFlags flags) {
    ImGui::Begin(id, nullptr,
                 flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                     ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing);
    draw_into(ImGui::GetWindowDrawList());
}

} // namespace

bool ui_open() {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    set_style();
    if (!ImGui_ImplOpenGL3_Init("#version 430 core")) {
        ImGui::DestroyContext();
        return false;
    }
    /* Only once: made anew, the backend of 1.86 takes its empty buffers for the old ones. */
    ImGui_ImplOpenGL3_CreateDeviceObjects();
    return true;
}

void ui_close() {
    if (!ImGui::GetCurrentContext())
        return;
    ImGui_ImplOpenGL3_Shutdown();
    ImGui::DestroyContext();
}

/* Letters are rasterised in pixels, and laid out in points. */
void ui_load_fonts(float scale) {
    ImGuiIO &io = ImGui::GetIO();
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    io.Fonts->Clear();
    add_font(0, FONT_SIZE * scale);
    add_font(1, FONT_SIZE * scale);
    add_font(1, TITLE_SIZE * scale);
    add_font(0, SMALL_SIZE * scale);
    ImGui_ImplOpenGL3_CreateFontsTexture();
    io.FontGlobalScale = 1 / scale;
    io.DisplayFramebufferScale = {scale, scale};
}

void ui_begin_frame(const UiFrame *frame) {
    ImGuiIO &io = ImGui::GetIO();
    io.DisplaySize = to_vec(frame->size);
    io.DeltaTime = frame->seconds;
    io.MousePos = frame->inside || frame->down ? to_vec(frame->cursor) : ImVec2(-FLT_MAX, -FLT_MAX);
    io.MouseDown[0] = frame->down;
    io.MouseWheel = frame->wheel;
    ImGui_ImplOpenGL3_NewFrame();
    ImGui::NewFrame();
    draw_into(ImGui::GetBackgroundDrawList());
}

void ui_end_frame(bool draw) {
    ImGui::Render();
    if (draw)
        ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

bool ui_wants_cursor() {
    return ImGui::GetIO().WantCaptureMouse;
}

bool ui_close_list() {
    bool is_open = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
    if (is_open)
        ImGui::ClosePopupToLevel(0, true);
    return is_open;
}

void ui_begin_panel(const char *id, Rect place) {
    float width = place.max.x - place.min.x;
    ImGui::SetNextWindowPos(to_vec(place.min));
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, place.max.y - place.min.y});
    begin(id, ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoBringToFrontOnFocus);
    ImGui::PushTextWrapPos(0);
}

void ui_begin_card(const char *id, Point at, Point pivot, float width, Color color) {
    ImGui::SetNextWindowPos(to_vec(at), ImGuiCond_Always, to_vec(pivot));
    ImGui::PushStyleColor(ImGuiCol_WindowBg, packed(color));
    begin(id, ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoInputs |
                  ImGuiWindowFlags_NoScrollbar);
    ImGui::PopStyleColor();
    ImGui::PushTextWrapPos(width);
}

Rect ui_end() {
    Rect place = to_rect(ImGui::GetWindowPos(), ImGui::GetWindowSize());
    ImGui::PopTextWrapPos();
    ImGui::End();
    draw_into(ImGui::GetBackgroundDrawList());
    return place;
}

void ui_title(const char *text) {
    push_font(FONT_TITLE);
    ImGui::TextUnformatted(text);
    ImGui::PopFont();
}

void ui_text(Color color, const char *text) {
    ImGui::PushStyleColor(ImGuiCol_Text, packed(color));
    ImGui::TextUnformatted(text);
    ImGui::PopStyleColor();
}

void ui_same_line(float x) {
    ImGui::SameLine(x);
}

void ui_pair(const char *label, Color color, const char *value) {
    float right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
    ui_draw_text({right, ImGui::GetCursorScreenPos().y}, {1, 0}, color, value);
    ui_text(COLOR_DIM, label);
}

bool ui_section(const char *label, bool starts_open) {
    if (ImGui::GetCursorPosY() > ImGui::GetStyle().WindowPadding.y)
        ImGui::Separator();
    ImGui::PushStyleColor(ImGuiCol_Text, 0U);
    bool open = ImGui::CollapsingHeader(label, starts_open ? ImGuiTreeNodeFlags_DefaultOpen : 0);
    ImGui::PopStyleColor();
    Rect item = ui_last_item();
    item.max.x = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
    push_font(FONT_BOLD);
    ui_draw_text({ImGui::GetCursorScreenPos().x, (item.min.y + item.max.y) / 2}, {0, 0.5f},
                 COLOR_TEXT, label);
    ImGui::PopFont();
    draw_chevron(item, open);
    return open;
}

bool ui_button(const char *label, bool lit, int index, int count) {
    if (index > 0)
        ImGui::SameLine();
    float gap = ImGui::GetStyle().ItemSpacing.x;
    float width =
        (ImGui::GetContentRegionAvail().x + gap) / static_cast<float>(count - index) - gap;
    for (int k = 0; lit && k < 2; k++)
        ImGui::PushStyleColor(ImGuiCol_Button + k, ImGui::GetColorU32(ImGuiCol_ButtonActive));
    bool clicked = ImGui::Button(label, {width, 0});
    ImGui::PopStyleColor(lit ? 2 : 0);
    return clicked;
}

bool ui_tab(const char *label, bool lit, int index, int count) {
    ImGui::PushStyleColor(ImGuiCol_Button, 0U);
    ImGui::PushStyleColor(ImGuiCol_Text, packed(lit ? COLOR_ACCENT : COLOR_DIM));
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(0, ImGui::GetStyle().ItemSpacing.y));
    push_font(FONT_BOLD);
    bool clicked = ui_button(label, false, index, count);
    ImGui::PopFont();
    ImGui::PopStyleVar();
    ImGui::PopStyleColor(2);
    Rect line = ui_last_item();
    line.min.y = line.max.y - 2;
    ui_draw_box(line, lit ? COLOR_ACCENT : COLOR_WELL, 0);
    return clicked;
}

bool ui_choice(const char *label, int *chosen, const char *const *names, int count) {
    begin_row(label);
    ImGui::SetNextItemWidth(-FLT_MIN);
    ImGui::PushID(label);
    Rect item = to_rect(ImGui::GetCursorScreenPos(),
                        {ImGui::GetContentRegionAvail().x, ImGui::GetFrameHeight()});
    bool is_picked = false;
    if (ImGui::BeginCombo("", names[*chosen],
                          ImGuiComboFlags_NoArrowButton | ImGuiComboFlags_HeightLarge)) {
        ImGui::PushStyleColor(ImGuiCol_Header, ImGui::GetColorU32(ImGuiCol_ButtonActive));
        for (int k = 0, before = *chosen; k < count; k++) {
            ImGui::PushID(k);
            if (ImGui::Selectable(names[k], k == before)) {
                *chosen = k;
                is_picked = true;
            }
            ImGui::PopID();
        }
        ImGui::PopStyleColor();
        ImGui::EndCombo();
    }
    ImGui::PopID();
    draw_chevron(item, true);
    return is_picked;
}

/* Drawn as a bar that fills, so that no handle hides the value. */
bool ui_bar(const char *id, double *position, const char *value) {
    const double ends[] = {0, 1};
    ImGui::SetNextItemWidth(-FLT_MIN);
    ImGui::PushID(id);
    ImGui::SliderScalar("", ImGuiDataType_Double, position, &ends[0], &ends[1], "",
                        ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat);
    ImGui::PopID();
    Rect whole = ui_last_item();
    Rect bar = whole;
    bar.max.x = bar.min.x + 6 + static_cast<float>(*position) * (whole.max.x - whole.min.x - 6);
    ui_draw_box(bar, 0x24789699, ImGui::GetStyle().FrameRounding);
    ui_draw_text({(whole.min.x + whole.max.x) / 2, (whole.min.y + whole.max.y) / 2}, {0.5f, 0.5f},
                 COLOR_TEXT, value);
    return ImGui::IsItemActive();
}

bool ui_slider(const char *label, double *position, const char *value) {
    begin_row(label);
    return ui_bar(label, position, value);
}

void ui_rule() {
    ImGui::Spacing();
    ImGui::Separator();
    ImGui::Spacing();
}

void ui_tip(const char *text) {
    if (ImGui::IsItemHovered() && !ImGui::IsItemActive())
        ImGui::SetTooltip("%s", text);
}

Rect ui_last_item() {
    return to_rect(ImGui::GetItemRectMin(), ImGui::GetItemRectSize());
}

bool ui_space(Point size, Rect *place) {
    ImGui::Dummy({size.x > 0 ? size.x : ImGui::GetContentRegionAvail().x, size.y});
    *place = ui_last_item();
    return ImGui::IsItemVisible();
}

bool ui_is_pointed_at(Rect place) {
    return ImGui::IsWindowHovered() &&
           ImGui::IsMouseHoveringRect(to_vec(place.min), to_vec(place.max));
}

bool ui_is_clicked(Rect place) {
    return ImGui::IsMouseClicked(ImGuiMouseButton_Left) && ui_is_pointed_at(place);
}

void ui_draw_box(Rect place, Color color, float rounding) {
    canvas()->AddRectFilled(to_vec(place.min), to_vec(place.max), packed(color), rounding);
}

void ui_draw_line(const Point *points, size_t count, Color color, float thickness) {
    for (size_t i = 0; i < count; i++)
        canvas()->PathLineTo(to_vec(points[i]));
    canvas()->PathStroke(packed(color), 0, thickness);
}

void ui_draw_ring(Point center, float radius, Color color, float thickness) {
    canvas()->AddCircle(to_vec(center), radius, packed(color), 64, thickness);
}

void ui_draw_text(Point at, Point pivot, Color color, const char *text) {
    ImVec2 size = ImGui::CalcTextSize(text);
    canvas()->AddText({at.x - pivot.x * size.x, at.y - pivot.y * size.y}, packed(color), text);
}

void ui_draw_small(Point at, Point pivot, Color color, const char *text) {
    push_font(FONT_SMALL);
    ui_draw_text(at, pivot, color, text);
    ImGui::PopFont();
}

float ui_text_width(const char *text) {
    return ImGui::CalcTextSize(text).x;
}

float ui_small_width(const char *text) {
    push_font(FONT_SMALL);
    float width = ui_text_width(text);
    ImGui::PopFont();
    return width;
}
