import "./ui.css";

export { Confidence } from "./Confidence";
export { ConfirmDeletion } from "./ConfirmDeletion";
export { Dialog } from "./Dialog";
export { IconButton } from "./IconButton";
export { InlineInput } from "./InlineInput";
export { Menu } from "./Menu";
export { Picture } from "./Picture";
export { Banner, Empty, Failure, Loading, Warnings } from "./states";
export { Tabs } from "./Tabs";
export { useTitle } from "./useTitle";
