void main() {
    Nearest line = nearest();
    colour = core * clamp(line.radius + 0.5 - line.away, 0.0, 1.0);
}
