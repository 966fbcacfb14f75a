export { FollowPage } from "./FollowPage";
export { Timers } from "./timers/TimerTray";
export { useMode } from "./useMode";
