#version 330 core

in vec3 direction;

uniform vec3 horizonColor;
uniform vec3 zenithColor;

out vec4 fragment;

void main()
{
    float height = normalize(direction).y;
    fragment = vec4(mix(horizonColor, height > 0.0 ? zenithColor : horizonColor * 0.5, sqrt(abs(height))), 1.0);
}
