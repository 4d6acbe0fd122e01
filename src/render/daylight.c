#include "render/daylight.h"

typedef struct Hour {
    float elevation; // the sine of the sun's, at which this holds in full
    vec3 sun, sky, earth, backdrop_top, backdrop_bottom;
    float torches;
} Hour;

// Night, dusk, evening and day. The sun fades out before the moon takes its place.
static Hour HOURS[] = {
    {-0.3F,
     {0.19F, 0.26F, 0.44F},
     {0.07F, 0.095F, 0.18F},
     {0.02F, 0.024F, 0.045F},
     {0.006F, 0.009F, 0.022F},
     {0.02F, 0.027F, 0.055F},
     3.4F},
    {-0.04F,
     {0, 0, 0},
     {0.17F, 0.17F, 0.29F},
     {0.09F, 0.07F, 0.09F},
     {0.035F, 0.042F, 0.1F},
     {0.17F, 0.11F, 0.14F},
     3.2F},
    {0.22F,
     {1.65F, 0.93F, 0.46F},
     {0.29F, 0.33F, 0.48F},
     {0.19F, 0.15F, 0.14F},
     {0.035F, 0.055F, 0.115F},
     {0.2F, 0.19F, 0.25F},
     2.8F},
    {0.65F,
     {1.32F, 1.15F, 0.88F},
     {0.36F, 0.44F, 0.6F},
     {0.26F, 0.23F, 0.2F},
     {0.17F, 0.29F, 0.47F},
     {0.56F, 0.65F, 0.7F},
     1.8F},
};

static void set_backdrop(Daylight *light, vec3 top, vec3 bottom) {
    glm_vec3_copy(top, light->backdrop_top);
    glm_vec3_copy(bottom, light->backdrop_bottom);
}

// The glimmer takes the place of the sun.
static Daylight light_of_mood(Mood mood, bool is_indoors) {
    Daylight light = {-35, 52, .torches = is_indoors ? 4.0F : 5.6F};
    glm_vec3_scale(mood.ambient, is_indoors ? 0.8F : 1, light.sky);
    glm_vec3_scale(light.sky, 0.7F, light.earth);
    if (!is_indoors) {
        glm_vec3_copy(mood.glimmer, light.sun);
        glm_vec3_scale(mood.backdrop, 0.6F, light.backdrop_top);
        glm_vec3_copy(mood.backdrop, light.backdrop_bottom);
    }
    return light;
}

static Daylight light_of_hour(const Look *look) {
    const float elevation = (float)sin((look->time - 6) / 12 * M_PI);
    size_t next = 1;
    while (next + 1 < COUNT_OF(HOURS) && HOURS[next].elevation < elevation) {
        next++;
    }
    Hour *a = &HOURS[next - 1];
    Hour *b = &HOURS[next];
    const float share = glm_clamp_zo((elevation - a->elevation) / (b->elevation - a->elevation));
    // From the east, which is +x, through the south at the bottom of the map, to the west.
    const double hour = elevation < HOURS[1].elevation ? fmod(look->time + 12, 24) : look->time;
    Daylight light = {(12 - hour) * 15, 9 + 48 * fabsf(elevation),
                      .torches = glm_lerp(a->torches, b->torches, share)};
    glm_vec3_lerp(a->sun, b->sun, share, light.sun);
    glm_vec3_lerp(a->sky, b->sky, share, light.sky);
    glm_vec3_lerp(a->earth, b->earth, share, light.earth);
    glm_vec3_lerp(a->backdrop_top, b->backdrop_top, share, light.backdrop_top);
    glm_vec3_lerp(a->backdrop_bottom, b->backdrop_bottom, share, light.backdrop_bottom);
    light.table_shade = 1 - 0.45F * light.sun[1] / (light.sun[1] + light.sky[1]);
    return light;
}

Daylight daylight_at(const Look *look, const Stage *stage) {
    if (stage->is_indoors) {
        return light_of_mood(stage->mood, true);
    }
    Daylight light =
        stage->is_underground ? light_of_mood(stage->mood, false) : light_of_hour(look);
    if (look->backdrop == BACKDROP_PAPER) {
        set_backdrop(&light, (vec3){0.88F, 0.86F, 0.81F}, (vec3){0.96F, 0.94F, 0.89F});
    } else if (look->backdrop == BACKDROP_BLACK) {
        set_backdrop(&light, GLM_VEC3_ZERO, GLM_VEC3_ZERO);
    }
    return light;
}
