package scene

import "testing"

func TestASchedulesNameMayHaveCapitals(t *testing.T) {
	t.Parallel()
	s, err := Decode([]byte("format = 1\ntraining.schedule = 'Step'\n[[path]]\nschedule = 'Cosine'"), Defaults())
	if err != nil {
		t.Fatal(err)
	}
	if s.Training.Schedule != "step" || s.Paths[0].Schedule != "cosine" {
		t.Errorf("the schedules are %q and %q", s.Training.Schedule, s.Paths[0].Schedule)
	}
}
